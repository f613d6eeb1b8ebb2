// Run it from the top of the project, since the paths below start there.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { files: ['crates/**/*.js'], languageOptions: { globals: { ...globals.browser, uPlot: 'readonly' } } },
  // The tests run in Node, and hand functions to the browser.
  { files: ['tools/browser/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
