import { app } from 'electron';

// Only macOS has a list of ours alone. On Windows, ours shows nowhere, and clearing it clears every program's.
const hasOwnList = () => process.platform === 'darwin';

export function remember(paths: string[]): string[] {
  if (hasOwnList()) for (const path of paths) app.addRecentDocument(path);
  return paths;
}

export function forgetRecent(): void {
  if (hasOwnList()) app.clearRecentDocuments();
}
