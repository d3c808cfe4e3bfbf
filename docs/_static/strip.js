// Flip through the frames that tools/reading/strips.py saved. Nothing moves until it is asked to.
for (const strip of document.querySelectorAll(".strip")) {
  const [picture, slider, play, back, on, caption] =
    ["img", "input", ".play", ".back", ".on", "figcaption"].map((part) => strip.querySelector(part));
  const captions = JSON.parse(strip.dataset.captions);
  const last = captions.length - 1;
  const address = (at) => `${strip.dataset.folder}/${at}.png`;
  let frames, playing;

  // The captions lie on top of one another, so that the page does not jump as they change.
  const lines = captions.map((innerHTML) =>
    Object.assign(document.createElement("span"), { innerHTML }));
  caption.replaceChildren(...lines);

  function describe(at) {
    lines.forEach((line, k) => (line.style.visibility = k === at ? "" : "hidden"));
    slider.setAttribute("aria-valuetext", `${at + 1} of ${last + 1}. ${lines[at].innerText}`);
  }

  // The other frames are fetched at the first touch. A caption waits for its picture.
  async function show(wanted) {
    frames ??= captions.map((_, at) => Object.assign(new Image(), { src: address(at) }));
    slider.value = wanted;
    const at = slider.valueAsNumber;
    await frames[at].decode().catch(() => {});
    if (at !== slider.valueAsNumber) return;
    picture.src = address(at);
    describe(at);
  }

  function pause() {
    playing = null;
    play.textContent = "Play";
  }

  async function start() {
    const run = (playing = Symbol());
    play.textContent = "Pause";
    for (let at = (slider.valueAsNumber + 1) % (last + 1); playing === run; at++) {
      await show(at);
      if (at === last && playing === run) pause();
      await new Promise((resume) => setTimeout(resume, 900));
    }
  }

  function step(by) {
    pause();
    show(slider.valueAsNumber + by);
  }

  play.addEventListener("click", () => (playing ? pause() : start()));
  back.addEventListener("click", () => step(-1));
  on.addEventListener("click", () => step(1));
  slider.addEventListener("input", () => step(0));
  // Sphinx turns the page on an arrow key, unless the key is kept from it.
  strip.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
  describe(slider.valueAsNumber);
}
