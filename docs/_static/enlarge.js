// A tap on a picture shows it at full size, over the page. A strip brings its controls along.
{
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.ariaLabel = "Enlarged picture";
  dialog.innerHTML = '<button type="button" class="button close">Close</button>';
  dialog.firstChild.addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);

  for (const button of document.querySelectorAll(".enlarge")) {
    button.addEventListener("click", (event) => {
      if (dialog.open) return dialog.close();
      const figure = button.closest(".strip") ?? button;
      const small = button.getBoundingClientRect();
      const tapped = event.detail ? (event.clientX - small.left) / small.width : 0;
      const gap = document.createElement("div");
      gap.style.height = `${figure.offsetHeight}px`;
      gap.style.margin = getComputedStyle(figure).margin;
      figure.replaceWith(gap);
      dialog.append(figure);
      dialog.showModal();
      dialog.scrollLeft = tapped * dialog.scrollWidth - dialog.clientWidth / 2;
      dialog.onclose = () => {
        gap.replaceWith(figure);
        button.focus({ preventScroll: true });
      };
    });
  }
}
