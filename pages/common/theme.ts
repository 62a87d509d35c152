/** For what is drawn on a canvas, which cannot use the tokens of `theme.css` by name. */

/** A token's colour now, as `rgb(…)`. Translucent ones are laid over the page's background. */
export function colorOf(token: `--${string}`): string {
  const probe = document.body.appendChild(document.createElement('span'));
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  for (const layer of ['--background', token]) {
    probe.style.color = `var(${layer})`;
    if (canvas) canvas.fillStyle = getComputedStyle(probe).color;
    canvas?.fillRect(0, 0, 1, 1);
  }
  probe.remove();
  return `rgb(${canvas?.getImageData(0, 0, 1, 1).data.slice(0, 3).join(',') ?? '0,0,0'})`;
}

export function onThemeChange(redraw: () => void): void {
  const observer = new MutationObserver(redraw);
  observer.observe(document.body, { attributeFilter: ['class', 'data-vscode-theme-id'] });
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  for (const query of ['(prefers-color-scheme: dark)', '(prefers-contrast: more)']) {
    matchMedia(query).addEventListener('change', redraw);
  }
}
