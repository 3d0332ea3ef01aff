/** Makes a shape a button. It takes no focus: the pane keeps that, and its keys do what a press does. */
export const pressable = (name: string, onclick: () => void) => ({
  role: 'button',
  'aria-label': name,
  cursor: 'pointer',
  onclick,
});
