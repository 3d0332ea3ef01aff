// `npm run check` fails when one of these mistakes compiles.
import type { Name } from '../../shared/model/strings.ts';
import { say } from '../../shared/model/text.ts';
import { amount, fields, type Shape } from '../../shared/redact/walk/shape.ts';

declare const anyText: Shape<string>;
declare const name: Shape<Name>;
declare const usersValue: string;

fields<{ block: Name; line: number }>({ block: name, line: amount });

// @ts-expect-error A field that nobody classified.
fields<{ block: Name; added?: number }>({ block: name });

// @ts-expect-error A string that does not say what it is.
fields<{ added: string }>({ added: anyText });

// @ts-expect-error The user's text among our own words.
export const sentence = say`It was ${usersValue}.`;
