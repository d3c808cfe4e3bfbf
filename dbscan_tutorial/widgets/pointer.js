// Tells the kernel what the mouse, pen and fingers do in the box that holds this widget, and how
// large that box is. It draws nothing. pointer.py describes the messages.

const SLOP = 4; // pixels that a click may wander
const GRIP = 20; // pixels from a draggable point within which a finger takes hold of it
const CONTROLS = "input, button, select, .widget-slider";

function initialize({ model }) {
  let last = {};
  model.on("msg:custom", ({ download }, buffers) => {
    const isDoubleClick = download === last.download && Date.now() - last.time < 1500;
    if (!download || isDoubleClick) return;
    last = { download, time: Date.now() };
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

// One gesture is with the kernel at a time. Those behind it merge, so no backlog builds up.
function postbox(model) {
  const waiting = [];
  let isAway = false;
  const next = () => {
    isAway = waiting.length > 0;
    if (isAway) model.send(waiting.shift());
  };
  model.on("msg:custom", ({ done }) => done && next());
  return (gesture) => {
    const last = waiting.at(-1);
    if (last?.kind === gesture.kind && !gesture.is_new) {
      last.path.push(...gesture.path.slice(1));
      if (gesture.factor) last.factor *= gesture.factor;
    } else waiting.push(gesture);
    if (!isAway) next();
  };
}

function follow(box, hint, model, signal) {
  const post = postbox(model);
  const on = (target, type, listener) =>
    target.addEventListener(type, listener, { signal, passive: false, capture: true });
  const held = new Map(); // where each pointer that is down was last seen
  let frame, hasMoved, mayEnter;
  const place = (event, { left, bottom } = frame) => [event.clientX - left, bottom - event.clientY];
  const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
  const middle = ([x, y], [u, v]) => [(x + u) / 2, (y + v) / 2];

  function take(event) {
    if (!held.size) [frame, hasMoved] = [box.getBoundingClientRect(), false];
    held.set(event.pointerId, place(event));
    box.setPointerCapture(event.pointerId);
  }
  on(box, "click", ({ target }) => {
    const choice = target.closest("[data-choice]")?.dataset.choice;
    if (choice) post({ kind: "choose", choice, is_new: true });
  });
  if (!box.querySelector("img")) return;

  on(box, "dragstart", (event) => event.preventDefault());
  on(box, "pointerdown", (event) => event.button === 0 && take(event));
  on(document, "pointerdown", ({ target }) => (mayEnter = !target.closest(CONTROLS)));
  on(box, "pointermove", (event) => {
    if (!held.size && event.buttons === 1 && mayEnter && model.get("draws")) take(event);
    if (!held.has(event.pointerId)) return;
    const [from, to] = [held.get(event.pointerId), place(event)];
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const factor = (apart(to, other) + 1) / (apart(from, other) + 1);
      post({ kind: "zoom", path: [middle(from, other), middle(to, other)], factor });
    } else if (hasMoved || apart(from, to) > SLOP) {
      post({ kind: "drag", path: [from, to], is_new: !hasMoved });
    } else return;
    hasMoved = true;
    held.set(event.pointerId, to);
  });
  on(box, "pointerup", (event) => {
    const at = held.get(event.pointerId);
    if (at && !hasMoved && held.size === 1) post({ kind: "click", path: [at], is_new: true });
    held.delete(event.pointerId);
  });
  on(box, "pointercancel", (event) => held.delete(event.pointerId));

  // The wheel and one finger scroll the page, unless it is plain that the picture is meant.
  on(box, "wheel", (event) => {
    if (!model.get("zooms")) return;
    if (!event.ctrlKey && !event.metaKey) {
      hint.animate({ opacity: [1, 1, 0] }, 1500);
      return;
    }
    event.preventDefault();
    const at = place(event, box.getBoundingClientRect());
    const turn = Math.max(-40, Math.min(40, event.deltaY * (event.deltaMode ? 16 : 1)));
    post({ kind: "zoom", path: [at, at], factor: Math.exp(-turn / 100) });
  });
  on(box, "touchstart", (event) => {
    const at = place(event.touches[0], box.getBoundingClientRect());
    const isPinch = event.touches.length > 1 && model.get("zooms");
    const isGrip = model.get("grips").some((grip) => apart(grip, at) <= GRIP);
    if (event.cancelable && (isPinch || isGrip || model.get("draws"))) event.preventDefault();
  });
}

// JupyterLab takes letters typed on a button or a list as its shortcuts, and "dd" deletes the cell.
function keepLetters(event) {
  if (/^\w$/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
}

function render({ model, el }) {
  const gone = new AbortController();
  const hint = document.createElement("span");
  hint.textContent = "To zoom, hold Ctrl or ⌘ as you scroll";
  hint.ariaHidden = true;
  el.classList.add("dt-pointer");
  el.append(hint);

  function measure() {
    const size = [Math.round(el.clientWidth), window.devicePixelRatio];
    if (!size[0] || `${size}` === `${model.get("size")}`) return;
    model.set("size", size);
    model.save_changes();
  }
  let box;
  const observer = new ResizeObserver(() => {
    if (!box && (box = el.parentElement)) {
      follow(box, hint, model, gone.signal);
      box.closest(".dt-view")?.addEventListener("keydown", keepLetters, gone);
      box.addEventListener("pointerenter", measure, gone); // another view may be wider
    }
    measure();
  });
  observer.observe(el);
  return () => {
    observer.disconnect();
    gone.abort();
  };
}

export default { initialize, render };
