const KEY = 'theme';
const root = document.documentElement;

/** The system's theme holds until the user picks one. */
export function restoreTheme() {
  const chosen = localStorage.getItem(KEY);
  if (chosen) root.dataset.theme = chosen;
}

export function switchTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (root.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  root.dataset.theme = next;
  if (next === system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, next);
}
