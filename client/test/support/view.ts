/** One of the side bar's views, as it is drawn. */
export class View {
  readonly pane;

  constructor(
    private readonly page,
    title,
  ) {
    this.pane = page.locator('.sidebar .pane', {
      has: page.locator(`.pane-header h3.title:text-is("${title}")`),
    });
  }

  /** The rows on screen, as `label | description`, indented by level. */
  rows() {
    return this.pane.locator('.monaco-list-row').evaluateAll((rows) =>
      rows
        .sort((a, b) => a.dataset.index - b.dataset.index)
        .map((row) => {
          const parts = [...row.querySelectorAll('.label-name, .label-description')].map(
            (part) => part.textContent,
          );
          return '  '.repeat(row.ariaLevel - 1) + parts.filter(Boolean).join(' | ');
        }),
    );
  }

  row(text) {
    return this.pane.locator('.monaco-list-row', { hasText: text }).first();
  }

  async expand(text) {
    await this.row(text).locator('.monaco-tl-twistie.collapsed').click();
  }

  /** Gives `read` the row's tooltip, then closes it, so that it covers nothing. */
  async tooltip(text, read = (hover) => hover.innerText()) {
    await this.row(text).locator('.label-name').hover();
    const hover = this.page.locator('.workbench-hover .hover-contents');
    await hover.waitFor();
    const found = await read(hover);
    await this.page.mouse.move(0, 0);
    await hover.waitFor({ state: 'hidden' });
    return found;
  }

  summary() {
    return this.pane.locator('.pane-header .description').textContent();
  }

  async message() {
    return (await this.pane.locator('.message:visible, .welcome-view-content:visible').allInnerTexts()).join(
      '',
    );
  }

  async press(action) {
    await this.pane.locator('.pane-header').hover();
    await this.pane.locator('.pane-header').getByLabel(action).click();
  }
}
