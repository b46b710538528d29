const THEME = 'vayl.theme';
const { dataset } = document.documentElement;

/** With no choice kept, the style sheet follows the system. */
export function restoreTheme(): void {
  const kept = localStorage.getItem(THEME);
  if (kept) dataset.theme = kept;
}

export function switchTheme(): void {
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
  localStorage.setItem(THEME, dataset.theme);
}
