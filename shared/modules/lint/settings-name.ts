// Apart from the settings, which need every rule, so that naming the file does not load the linter.
export const lintSettingsName = '.patchwindow-lint.json';
