import type { Shell } from '../../shared/model/shell.ts';

/** The one that our commands will be pasted into. Git Bash sets SHELL, and only cmd sets PROMPT. */
export const SHELL: Shell =
  process.platform !== 'win32' || process.env.SHELL ? 'posix' : process.env.PROMPT ? 'cmd' : 'powershell';
