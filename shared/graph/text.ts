/** Leaves out the middle of a text that is too long. */
export function elide(text: string, longest: number): string {
  const head = Math.floor(longest * 0.4);
  return text.length <= longest ? text : `${text.slice(0, head)}…${text.slice(head + 1 - longest)}`;
}

/** Breaks a sentence after spaces, and a name after its punctuation, into lines of about the given length. */
export const wrap = (text: string, longest: number): string[] =>
  text.length <= longest
    ? [text]
    : (
        text.match(new RegExp(`.{1,${longest}}$|.{1,${longest}}[ .\\]]|.{1,${longest}}[_/-]|.{1,${longest}}`, 'gsu')) ??
        []
      ).map((line) => line.trimEnd());
