// What to tell the user about a file that is not ours.

/** Tried on the first bytes, taken as Latin-1. */
const BINARIES: [start: string, seems: string][] = [
  ['\x7fELF', 'a program'],
  ['MZ', 'a program'],
  ['\xcf\xfa\xed\xfe', 'a program'],
  ['\x1f\x8b', 'a gzip archive; unpack it first'],
  ['\xfd7zXZ', 'an xz archive; unpack it first'],
  ['\x89PNG', 'an image; paste the text itself'],
  ['\xff\xd8\xff', 'an image; paste the text itself'],
  ['%PDF', 'a PDF document'],
  ['SQLite format', 'an SQLite database'],
];

const TEXTS: [content: RegExp, seems: string][] = [
  [/^\s*$/, 'an empty file'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer; fetch the file with "git lfs pull"'],
  [/"provider_schemas"/, 'provider schemas'],
  [/AWSTemplateFormatVersion/, 'a CloudFormation template'],
  [/^\s*\{[^]*"urn:pulumi:/, 'a Pulumi state'],
  [/^#!/, 'a script'],
  [/^\s*</, 'HTML or XML'],
  [/^(\s*\{\s*["}]|\s*\[\s*[[\]{"])/, 'JSON of another kind'],
  [/^(include|dependency|inputs|remote_state)\b[^\n]{0,80}\{/m, 'Terragrunt configuration'],
  [
    /, but now cty\.|does not correlate with any|" has (appeared|vanished)|terraform\.InstanceDiff\{/,
    'the end of an error; paste it from its first line',
  ],
  [/^\s*~ \S+ += .* -> /m, 'part of a plan; paste the whole change, with the line that names the resource'],
  [/[$%]\{/, 'a template'],
];

export function describeBinary(start: string): string {
  if (/^\0?(?:[\s -~]\0){6}/.test(start)) return 'UTF-16 text without a byte-order mark; save it as UTF-8';
  return BINARIES.find(([magic]) => start.startsWith(magic))?.[1] ?? 'binary data';
}

export const describeText = (text: string): string =>
  TEXTS.find(([content]) => content.test(text.slice(0, 4096)))?.[1] ?? 'text without Terraform output';
