/** A colour token of the theme. */
export type Tone = 'muted' | 'accent' | 'fault' | 'unknown' | 'create' | 'update' | 'replace' | 'delete';
