import { createCssVariablesTheme, createHighlighterCoreSync } from '@shikijs/core';
import { createJavaScriptRegexEngine } from '@shikijs/engine-javascript';
import json from '@shikijs/langs/json';
import terraform from '@shikijs/langs/terraform';

const theme = createCssVariablesTheme({ variablePrefix: '--code-' });
const highlighter = createHighlighterCoreSync({
  themes: [theme],
  langs: [terraform, json],
  engine: createJavaScriptRegexEngine(),
});

export const tokenise = (text: string, lang: 'terraform' | 'json') =>
  highlighter.codeToTokensBase(text, { lang, theme, tokenizeMaxLineLength: 2000 });
