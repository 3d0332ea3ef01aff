// What a provisioner prints is not Terraform's, even where it comes from another Terraform.
import { ANY_ADDRESS } from './addresses.ts';
import type { Line } from './lines.ts';

const LABEL = new RegExp(String.raw`^\s*(${ANY_ADDRESS}) \((?:local|remote)-exec\):`);

const squeezed = (text: string) => text.replace(/\s+/g, '');

export class Provisioned {
  private readonly printed = new Map<string, string[]>();

  /** Whether the line bears a provisioner's label. */
  take(text: string): boolean {
    const [label, resource = ''] = (text.includes('-exec):') && LABEL.exec(text.slice(0, 1200))) || [];
    if (!label) return false;
    const lines = this.printed.get(resource) ?? [];
    lines.push(text.slice(label.length));
    this.printed.set(resource, lines);
    return true;
  }

  /** The error of a provisioner repeats its output, wrapped anew, and without a box nothing marks where that ends. */
  endOfRepeat(resource: string, lines: Line[], start: number): number {
    const printed = squeezed(this.printed.get(resource)?.join('') ?? '');
    this.printed.delete(resource);
    let end = start;
    for (let at = 0; printed && end < lines.length; end++) {
      const text = squeezed(lines[end]?.text ?? '');
      const found = printed.indexOf(text, at);
      if (found < 0) break;
      at = found + text.length;
    }
    return end;
  }
}
