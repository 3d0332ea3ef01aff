import type { Arrangement } from '../../shared/browse/choices.ts';

export function toggleColumn({ columns, sort }: Arrangement, name: string): Arrangement {
  if (!columns.includes(name)) return { columns: [...columns, name], sort };
  return { columns: columns.filter((other) => other !== name), sort: sort?.column === name ? undefined : sort };
}
