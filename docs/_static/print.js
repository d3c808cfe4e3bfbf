// Paper is white, whatever the theme on the screen.
addEventListener("beforeprint", () => {
  const page = document.documentElement.dataset;
  const theme = page.theme;
  page.theme = "light";
  addEventListener("afterprint", () => (page.theme = theme), { once: true });
});
