// Blocks pasted in prose become files of their own, in which every line keeps its number.
import { baseOf, joinPaths, parseFile } from '../config/modules/files.ts';
import { attributeOf, type Block } from '../config/syntax/tree.ts';
import { formatModule, parseAddress, type AddressParts, type ModuleStep } from '../model/address.ts';
import type { EvidenceFile } from '../model/evidence.ts';

function linesOf({ pieces }: EvidenceFile): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    if (piece.is !== 'snippet') continue;
    while (lines.length < (piece.place.line ?? 1) - 1) lines.push('');
    for (const line of piece.text.split('\n')) lines.push(line);
  }
  return lines;
}

const addressesIn = (files: readonly EvidenceFile[]): AddressParts[] =>
  files
    .flatMap(({ pieces }) => pieces)
    .flatMap((piece) =>
      piece.is === 'apply'
        ? [
            ...piece.diagnostics.flatMap(({ resource }) => resource ?? []),
            ...piece.operations.map(({ address }) => address),
          ]
        : piece.is === 'plan' && piece.form === 'text'
          ? piece.changes().map(({ address }) => address)
          : [],
    )
    .flatMap((address) => parseAddress(address) ?? []);

const declares = ({ name, labels }: Block, address: AddressParts) =>
  name === (address.mode === 'managed' ? 'resource' : address.mode) &&
  labels[0] === address.type &&
  labels[1] === address.name;

const directoryFor = ({ name }: ModuleStep) => `module.${name}`;

/** A call that was not pasted. What it passes and how often it is repeated are unrecorded, as `var.unseen` is. */
function unseenCall(step: ModuleStep, variables: string[]): string {
  const repetition = step.key === undefined ? [] : [typeof step.key === 'number' ? 'count' : 'for_each'];
  const unseen = [...repetition, ...variables].map((name) => `  ${name} = var.unseen\n`);
  return `module "${step.name}" {\n  source = "./${directoryFor(step)}"\n${unseen.join('')}}\n`;
}

/**
 * People paste the blocks of a module without saying so. They go where the output has them; only the module's call, and
 * the resources that it or the output shows beside it, go one level up.
 */
function placed(name: string, lines: string[], addresses: AddressParts[]): [string, string][] {
  const blocks = parseFile(name)(lines.join('\n')).body.filter((item) => item.is === 'block');
  const pasted = addresses.filter((address) => blocks.some((block) => declares(block, address)));
  const module = pasted[0]?.module ?? [];
  const [above, last] = [module.slice(0, -1), module.at(-1)];
  if (!last) return [[name, lines.join('\n')]];

  const linesIn = ({ place, lastLine }: Block) => lines.slice((place.line ?? 1) - 1, lastLine);
  const call = blocks.find(({ name, labels }) => name === 'module' && labels[0] === last.name);
  const beside = pasted.filter((address) => formatModule(address.module) === formatModule(above));
  const isOuter = (block: Block) =>
    block === call ||
    block.name === 'provider' ||
    (!declares(block, pasted[0] as AddressParts) &&
      (beside.some((address) => declares(block, address)) ||
        (call !== undefined && block.labels.length === 2 && linesIn(call).join().includes(block.labels.join('.')))));
  const [inner, outer] = [[...lines], lines.map(() => '')];
  for (const block of blocks.filter(isOuter)) {
    const start = (block.place.line ?? 1) - 1;
    linesIn(block).forEach((line, i) => ([inner[start + i], outer[start + i]] = ['', line]));
  }
  const source = call && attributeOf(call.body, 'source')?.place.line;
  if (source)
    outer[source - 1] = (outer[source - 1] ?? '').replace(/(?<=source\s*=\s*)"[^"]*"/, `"./${directoryFor(last)}"`);
  const variables = blocks.flatMap(({ name, labels }) => (name === 'variable' ? labels : []));
  const pathIn = (steps: ModuleStep[]) => joinPaths(...steps.map(directoryFor), name);
  return [
    ...above.map((step, depth): [string, string] => [pathIn(above.slice(0, depth)), unseenCall(step, [])]),
    [pathIn(above), [...outer, call ? '' : unseenCall(last, variables)].join('\n')],
    [pathIn(module), inner.join('\n')],
  ];
}

export function pastedTexts(files: readonly EvidenceFile[], root: string): [string, string][] {
  return files.flatMap((file) => {
    const lines = linesOf(file);
    const texts = lines.length > 0 ? placed(`${baseOf(file.path)}.tf`, lines, addressesIn(files)) : [];
    return texts.map(([path, text]): [string, string] => [joinPaths(root, path), text]);
  });
}
