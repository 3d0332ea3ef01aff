import { fieldOf, readExpression, type Expression } from './expression.ts';

/** One key of a `terraform.InstanceDiff`, the form in which 0.11 and older hold a planned change. */
export interface AttributeDiff {
  key: string;
  old: string;
  new: string;
  computed: boolean;
  removed: boolean;
  requiresNew: boolean;
  sensitive: boolean;
}

/** Reads by field name, since the fields differ between releases. A key that is cut short is left out. */
export function readInstanceDiff(text: string): { attributes: AttributeDiff[]; cutOff: boolean } | undefined {
  const { expression } = readExpression(text);
  const attributes = expression && fieldOf(expression, 'Attributes');
  if (!attributes) return undefined;
  return {
    attributes: attributes.parts.flatMap(attributeOf),
    cutOff: expression.cutOff === true && expression.parts.at(-1) === attributes,
  };
}

function attributeOf(literal: Expression): AttributeDiff[] {
  if (literal.key === undefined || !fieldOf(literal, 'NewExtra')) return [];
  const text = (field: string) => fieldOf(literal, field)?.text ?? '';
  const flag = (field: string) => fieldOf(literal, field)?.name === 'true';
  return [
    {
      key: literal.key,
      old: text('Old'),
      new: text('New'),
      computed: flag('NewComputed'),
      removed: flag('NewRemoved'),
      requiresNew: flag('RequiresNew'),
      sensitive: flag('Sensitive'),
    },
  ];
}
