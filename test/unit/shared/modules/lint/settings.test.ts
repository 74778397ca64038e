import { expect, it } from 'vitest';
import { parseLintSettings, withRuleOff } from '../../../../../shared/modules/lint/settings';

it.each([
  [null, [], []],
  [' \n', [], []],
  ['\ufeff// Ours.\r\n{ "off": ["tags-local",], "azapiTypes": ["a.json"] }', ['tags-local'], ['a.json']],
])('reads %j', (text, off, azapiTypes) => {
  expect(parseLintSettings(text)).toEqual({ off, azapiTypes });
});

it.each([
  [
    '{ "off": ["variable-prefx"] }',
    's.json:1:11: There is no rule "variable-prefx". Did you mean "variable-prefix"?',
  ],
  ['{ "off": ["syntax"] }', '"syntax" is always on.'],
  ['{\n  "azapiType": [] }', 's.json:2:3: There is no setting "azapiType". Did you mean "azapiTypes"?'],
  ['{ "of": [] }', 'There is no setting "of". Use "off" or "azapiTypes".'],
  ['{ "off": "tags-local" }', '"off" must be a list'],
  ['{ "off": [], "off": [] }', '"off" is there twice.'],
  ['{ "off": [] ', 'a closing } is missing.'],
  ['[]', 'Write an object'],
])('refuses %j', (text, message) => {
  expect(() => parseLintSettings(text, 's.json')).toThrow(message);
});

it('refuses endless nesting', () => {
  expect(() => parseLintSettings('['.repeat(1e5))).toThrow('nested too deeply');
});

it.each([
  [null, true, '{\n  "off": ["tags-local"]\n}\n'],
  ['{ "off": ["tags-local"] }', true, '{ "off": ["tags-local"] }'],
  ['{ "off": ["tags-local", "module-version", "tags-local"] }', false, '{ "off": ["module-version"] }'],
  [
    '{\n  "off": [\n    "module-version", // Forks.\n    "tags-local"\n  ]\n}\n',
    false,
    '{\n  "off": [\n    "module-version" // Forks.\n  ]\n}\n',
  ],
  [
    '{\r\n  "off": [\r\n    "tags-local",\r\n    // Forks.\r\n    "module-version"\r\n  ]\r\n}',
    false,
    '{\r\n  "off": [\r\n    // Forks.\r\n    "module-version"\r\n  ]\r\n}',
  ],
  [
    '// Ours.\n{\n  "off": [\n    "module-version" // Forks.\n  ]\n}\n',
    true,
    '// Ours.\n{\n  "off": [\n    "module-version", // Forks.\n    "tags-local"\n  ]\n}\n',
  ],
])('changes %j, with tags-local off: %s', (before, isOff, after) => {
  expect(withRuleOff(before, 'tags-local', isOff)).toBe(after);
});
