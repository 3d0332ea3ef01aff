import { directoryOf, isSourceFile, joinPaths } from '../../config/modules/files.ts';
import type { SourceFile } from '../../config/slice.ts';
import { printJson, printNative } from '../../config/slice/print.ts';
import { mentionsIn } from '../../config/syntax/mentions.ts';
import type { Attribute, Body } from '../../config/syntax/tree.ts';
import { groupBy } from '../../model/collections.ts';
import type { Mask } from '../../redact/mask.ts';
import { PLACEHOLDER, placeholdersIn } from '../../redact/placeholder.ts';
import { parse } from '../../redact/secrets/literals.ts';

/** Where Terraform allows no variable, so the placeholder itself stays. */
const STATIC = new Set([
  'variable',
  'terraform',
  'lifecycle',
  'source',
  'version',
  'alias',
  'provider',
  'providers',
  'depends_on',
]);
const VARIABLE = /var\.masked_[\da-f]{8}/g;

const variableFor = (placeholder: string): string => `var.${placeholder.replace('-', '_')}`;

function withVariables(body: Body): Body {
  return body.map((item) => {
    if (item.is === 'block')
      return STATIC.has(item.name) && item.name !== 'provider' ? item : { ...item, body: withVariables(item.body) };
    return STATIC.has(item.name) ? item : { ...item, text: textWithVariables(item) };
  });
}

function textWithVariables(item: Attribute): string {
  const { references } = mentionsIn([item]);
  // A masked number reads as a reference, and a masked name is part of one.
  const numbers = new Set(references.flatMap((mention) => (mention.length === 1 ? mention : [])));
  const names = placeholdersIn(references.flatMap((mention) => mention.slice(1)).join(' '));
  return item.text.replace(new RegExp(PLACEHOLDER, 'g'), (placeholder) =>
    names.has(placeholder)
      ? placeholder
      : numbers.has(placeholder)
        ? variableFor(placeholder)
        : `\${${variableFor(placeholder)}}`,
  );
}

/** Masks the files, and turns each secret into a variable of its module whose default is the placeholder. */
export function withSecretVariables(files: SourceFile[], mask: Mask): SourceFile[] {
  const masked = files.map(({ path, text }) => {
    const safe = { path: mask.text(path), text: mask.text(text) };
    if (safe.text === text || !isSourceFile(path)) return safe;
    const body = withVariables(parse(path, safe.text));
    return { ...safe, text: path.endsWith('.json') ? `${printJson(body)}\n` : printNative(body) };
  });
  const declarations = [...groupBy(masked, ({ path }) => directoryOf(path))].flatMap(([directory, inside]) => {
    const names = [...new Set(inside.flatMap(({ text }) => text.match(VARIABLE) ?? []))].map((name) =>
      name.slice('var.'.length),
    );
    const blocks = names.map((name) => `variable "${name}" {\n  default = "${name.replace('_', '-')}"\n}\n`);
    return blocks.length > 0 ? [{ path: joinPaths(directory, 'masked-variables.tf'), text: blocks.join('\n') }] : [];
  });
  return [...masked, ...declarations];
}
