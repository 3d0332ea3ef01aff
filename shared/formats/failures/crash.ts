import type { Crash } from '../../model/failure.ts';

const PLUGIN = /terraform-provider-([a-z\d-]+)(?:_v?(\d+\.\d+\.\d+))?/g;
/** Go prints a call, and under it the file. */
const FRAME = /^\s*([\w./@%-]+(?:\.\(\*?[\w[\].]+\)[\w.]*)?)(?:\[\.\.\.\])?\(.*\)\s*\n\s*(\S+\.go):(\d+)/gm;
const LOST_PLUGIN = /^(?:Plugin |rpc error|unexpected EOF|connection is shut down)/;
const RUNTIME = /^(?:runtime|panic|reflect|sync|testing)\b|PanicHandler/;

/** Reads a Go stack trace, with whatever Terraform printed around it. */
export function readCrash(text: string): Crash {
  const plugins = [...text.matchAll(PLUGIN)];
  const [, name, version] = plugins.find((plugin) => plugin[2]) ?? plugins[0] ?? [];
  const frames = [...text.matchAll(FRAME)].filter(([, call = '']) => !RUNTIME.test(call));
  const [, call, file, line] = frames.find(([frame]) => frame.includes('terraform-provider-')) ?? frames[0] ?? [];
  const isCore = !name && /(?:TERRAFORM|OPENTOFU) CRASH|(?:hashicorp\/terraform|opentofu\/opentofu)\//.test(text);
  return {
    core: LOST_PLUGIN.test(text) ? false : isCore || undefined,
    provider: name ? { name, version } : undefined,
    panic: /^\s*(?:panic|fatal error): (.+)/m.exec(text)?.[1],
    frame:
      call && file
        ? { call: call.replace(/.*\//, ''), place: { file: file.replace(/.*\//, ''), line: Number(line) } }
        : undefined,
  };
}
