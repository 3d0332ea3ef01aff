/** A member's name or an item's position. */
export type Step = string | number;
export type Path = readonly Step[];

/** `launch_template[0].version` or `tags["k8s.io/role"]`. */
export const formatPath = (path: Path): string =>
  path
    .map((step, i) =>
      typeof step === 'string' && /^[A-Za-z_][\w-]*$/.test(step)
        ? (i > 0 ? '.' : '') + step
        : `[${JSON.stringify(step)}]`,
    )
    .join('');

/** `resource_version`, for `metadata[0].resource_version`. */
export const lastName = (path: Path): string => path.findLast((step) => typeof step === 'string') ?? '';

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((step, i) => path[i] === step);

/** Whether one of the two lies inside the other. */
export const overlaps = (first: Path, second: Path): boolean => startsWith(first, second) || startsWith(second, first);

const STEP = /\[(\d+|"(?:[^"\\]|\\.)*")\]|[^.[]+/g;

/** The reverse of `formatPath`. */
export const parsePath = (attribute: string | null): Path =>
  [...(attribute ?? '').matchAll(STEP)].map(([name, key]) => (key ? (JSON.parse(key) as string | number) : name));

export const samePath = (first: Path, second: Path): boolean =>
  first.length === second.length && startsWith(first, second);
