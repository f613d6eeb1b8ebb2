import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['assets/vendor/'] },
  js.configs.recommended,
  // The files are joined into one script, so each declares what it takes from the others and gives to them.
  { files: ['assets/**/*.js'], languageOptions: { sourceType: 'script', globals: globals.browser } },
];
