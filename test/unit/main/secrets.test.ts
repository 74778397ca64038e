import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { scratch } from '../../support/scratch';

/** Runs commands in a copy of the fixture, and fails on any that prints a secret. */
function inFixture() {
  const folder = scratch();
  cpSync('test/fixtures/changes/secrets', folder, { recursive: true });
  const run = (...args) => {
    const { status, stdout, stderr } = patchwindow(folder, [...args, '--now', '2027-01-01T00:00:00Z']);
    expect(stdout + stderr).not.toContain('SECRET');
    return { status, output: stdout + stderr };
  };
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const change = (path, from, to) => writeFileSync(join(folder, path), read(path).replace(from, to));
  const textsUnder = (path) =>
    readdirSync(join(folder, path), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
      .join('\n');
  return { folder, run, read, change, textsUnder };
}

describe('secrets', () => {
  it.each([
    ['tf', ['admin_password', 'admin_password_in_j', 'hook']],
    ['arm', ['o_key', 'pw']],
  ])('of %s are imported by name, and exported as inputs that read back alike', (source, names) => {
    const { run, read, textsUnder } = inFixture();
    expect(run('import', source, '--out', 'new/patchwindow.json').status).toBe(0);
    expect(JSON.parse(read('new/patchwindow.json')).secrets).toEqual(names);
    for (const [format, layout, declaration] of [
      ['terraform', 'root', 'variable "secret_NAME" \\{[^}]*sensitive += true'],
      ['azapi', 'embed', 'variable "patchwindow_secret_NAME" \\{[^}]*sensitive += true'],
      ['arm', 'root', '"secret_NAME": \\{\\s*"type": "securestring"'],
    ]) {
      const out = `as-${format}`;
      const { output } = run('export', 'new', '--format', format, '--layout', layout, '--out', out);
      const written = textsUnder(out) + textsUnder('new');
      expect(written).not.toContain('SECRET');
      for (const name of names) {
        expect(written).toMatch(new RegExp(declaration.replace('NAME', name)));
        expect(output).toContain(`secret_${name}.`);
      }
      expect(run('diff', 'new', out)).toMatchObject({ status: 0 });
    }
  });

  it('are masked around a change, and in the line that a refusal shows', () => {
    const { run, change } = inFixture();
    expect(run('set', 'tf', 'prod', 'durationMinutes=120', '--dry-run').output).toContain(
      ' admin_password = (sensitive value)\n-duration       = "03:00"\n+duration       = "02:00"\n hook           = (sensitive value)',
    );
    expect(run('set', 'arm', 'wake', 'recurrence.interval=2', '--dry-run').output).toContain(
      ' "pw":{"value":(sensitive value)},\n-"every":{"value":1},\n+"every":{"value":2},',
    );
    change('tf/main.tf', '= var.duration', '= sensitive("SECRET")');
    expect(run('set', 'tf', 'prod', 'durationMinutes=120', '--dry-run').output).toMatch(
      /\| duration += sensitive\(sensitive value\)/,
    );
  });

  it('are compared without being shown', () => {
    const { folder, run, change } = inFixture();
    cpSync(join(folder, 'tf'), join(folder, 'later'), { recursive: true });
    expect(run('diff', 'tf', 'later').status).toBe(0);
    change('later/terraform.tfvars', 'pw-123', 'pw-124');
    for (const flags of [[], ['--json'], ['--markdown']]) {
      const { status, output } = run('diff', 'tf', 'later', ...flags);
      expect(status).toBe(1);
      expect(output).toMatch(/The secret \W?var\.admin_password\W? has another value/);
    }
  });

  it('are in no answer when a date rests on one, or its file is broken', () => {
    const { run, change } = inFixture();
    change('tf/main.tf', '"2027-01-01 22:00"', 'var.hook');
    expect(run('check', 'tf', '--var', 'hook=SECRET-typed').output).toContain(
      'The start cannot be worked out. The variable hook is sensitive, so its value is not read.',
    );
    expect(run('next', 'tf', '--json').output).toContain('is sensitive');
    expect(run('check', 'arm', '--var', 'o=SECRET-typed', '--sarif').output).toContain('"runs"');
    change('tf/terraform.tfvars', '"SECRET-pw-123"', '"a"SECRET"');
    expect(run('check', 'tf').output).toContain('terraform.tfvars:1');
  });
});
