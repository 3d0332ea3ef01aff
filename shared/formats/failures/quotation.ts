import type { Quotation } from '../../model/failure.ts';
import { string, UNKNOWN, UNRECORDED } from '../../model/value.ts';
import { STRING_PATTERN, unquote } from '../go/string.ts';

const STATEMENT = new RegExp(String.raw`^((?:${STRING_PATTERN}|[^\s"])+) ((?:is|has|will be) .*)`);
const IS_STRING = new RegExp(`^is (${STRING_PATTERN})$`);

function blockIn(context: string): Quotation['block'] {
  const [, mode, type, name] = /^\s*(resource|data|ephemeral|module) "([^"]+)"(?: "([^"]+)")?/.exec(context) ?? [];
  return mode && [mode === 'resource' ? [] : mode, type ?? [], name ?? []].flat().join('.');
}

/** `context` is like `resource "T" "N"`, and each statement like `var.a is "b"`. */
export function readQuotation(context: string, code: string, statements: string[]): Quotation {
  const values = statements.flatMap((statement) => {
    const [, expression, says = ''] = STATEMENT.exec(statement) ?? [];
    const literal = IS_STRING.exec(says)?.[1];
    const value = literal ? string(unquote(literal)) : says.endsWith('only after apply') ? UNKNOWN : UNRECORDED;
    return expression ? [{ expression, value, sensitive: !literal && says.includes('sensitive') }] : [];
  });
  return { block: blockIn(context) ?? blockIn(code), code, values };
}
