// Keeps the line that has just run in view in the listing beside this widget, and copies the code.

function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button dt-copy";
  button.textContent = "Copy";
  button.title = "Copy the whole listing. It runs as it is";
  button.onclick = async () => {
    await navigator.clipboard.writeText(model.get("code"));
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
  el.classList.add("dt-pointer");
  el.append(button);

  function keepInView() {
    const line = el.parentElement.querySelector(".dt-now");
    if (!line) return;
    const box = line.closest(".dt-listing");
    const top = line.offsetTop - box.scrollTop;
    if (top < 15 || top + line.offsetHeight > box.clientHeight - 15)
      box.scrollTop = line.offsetTop - box.clientHeight / 4;
  }
  const changes = new MutationObserver(keepInView);
  const arrival = new ResizeObserver(() => {
    if (!el.parentElement) return;
    changes.observe(el.parentElement, { childList: true, subtree: true });
    keepInView();
  });
  arrival.observe(el);
  return () => [changes, arrival].forEach((observer) => observer.disconnect());
}

export default { render };
