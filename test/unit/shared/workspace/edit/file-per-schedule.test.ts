import { expect, it } from 'vitest';
import { readFiles } from '../../../../support/folders';
import { line, rewritten } from '../../../../support/rewrite';

const files = {
  'main.tf': readFiles('test/fixtures/reading/data-file-functions')['main.tf'].replace(
    /yamldecode.*/,
    '{ for name in fileset("windows", "*.yaml") : trimsuffix(name, ".yaml") => yamldecode(file("windows/${name}")) }',
  ),
  'windows/': 'mc.yaml',
  'windows/mc.yaml': 'rule: Week Monday\nstart: "2026-06-01 20:00"\nlength: "02:00"\n',
};

it('edits a schedule in its own file, and says what to do with the file to remove or copy it', () => {
  expect(rewritten(files, 'durationMinutes=180').diff).toEqual(line('length: "«02→03»:00"'));
  expect(() => rewritten(files, { kind: 'remove' })).toThrow('Delete the file');
  expect(() => rewritten(files, { kind: 'duplicate', name: 'other' })).toThrow('Copy the file');
});
