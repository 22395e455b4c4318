// A figure that does not fit the rest of its page would leave it blank, and Chromium cannot float
// one to the next page. So each chapter is laid out in columns the size of a page, and such a
// figure is drawn a little smaller, or else the text that follows it is set before it.
(() => {
  const [WIDTH, HEIGHT] = [162, 255].map((mm) => (mm * 96) / 25.4); // inside print.css's margins
  const TOLERATED = HEIGHT / 5;
  const FIGURES = ".swim-explorer, .swim-figure, .swim-picture, table.dataframe";
  const zoom = Number(getComputedStyle(document.body).zoom);

  // The height left blank on the page before, if nothing but a heading is above `figure` on its own.
  function blankBefore(figure, article) {
    const { left, top } = article.getBoundingClientRect();
    const page = (box) => Math.floor((box.left - left + 1) / WIDTH);
    const above = [...article.querySelectorAll(`p, pre, li, tr, .math, ${FIGURES}`)]
      .filter((each) => each.compareDocumentPosition(figure) === Node.DOCUMENT_POSITION_FOLLOWING)
      .flatMap((each) => [...each.getClientRects()]);
    const own = page(figure.getBoundingClientRect());
    if (!own || above.some((box) => page(box) === own)) return 0;
    return top + HEIGHT - Math.max(...above.filter((box) => page(box) === own - 1).map((box) => box.bottom));
  }

  function place(figure, article) {
    const fits = () => blankBefore(figure, article) <= TOLERATED;
    if (fits()) return;
    for (figure.style.zoom of [0.95, 0.9, 0.85, 0.8]) if (fits()) return;
    figure.style.zoom = "";
    for (const block of article.querySelectorAll("section > :not(section)")) {
      if (figure.compareDocumentPosition(block) !== Node.DOCUMENT_POSITION_FOLLOWING) continue;
      if (block.matches(FIGURES) || block.querySelector(FIGURES)) return;
      if (block.matches("h2, h3, span, :has(+ .math)")) continue;
      block.after(figure.closest(".cell_output:not(:has(pre))") ?? figure);
      if (fits()) return;
    }
  }

  const isShort = (block) => block.getBoundingClientRect().height <= TOLERATED;

  for (const article of document.querySelectorAll("article")) {
    const { cssText } = article.style;
    article.style.width = `${WIDTH / zoom}px`;
    for (const block of [...article.querySelectorAll("pre, table")].filter(isShort)) {
      block.style.breakInside = "avoid";
    }
    const size = `height: ${HEIGHT / zoom}px`;
    article.style.cssText += `${size}; columns: ${WIDTH / zoom}px; column-gap: 0; column-fill: auto`;
    for (const figure of article.querySelectorAll(FIGURES)) {
      if (!figure.parentElement.closest(FIGURES)) place(figure, article);
    }
    article.style.cssText = cssText;
  }
})();
