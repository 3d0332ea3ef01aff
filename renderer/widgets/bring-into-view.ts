export const bringIntoView = (element: Element): void => void element.scrollIntoView({ block: 'nearest' });
