export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const formatNumber = (amount: number): string => amount.toLocaleString('en');

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
