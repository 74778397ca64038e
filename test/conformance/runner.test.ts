import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { locateTool } from '../../main/terraform/locate';
import { runTerraform } from '../../main/terraform/run';
import { filesOf } from '../support/core';
import { readFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { project, schedule } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'the Terraform runner';

async function runnerOn(name, files) {
  const { env } = await rigForTest();
  // The runner passes the user's environment on, so the rig's replaces whatever Azure settings are in it.
  for (const key of Object.keys(process.env).filter((each) => /^(ARM_|TF_)|_proxy$/i.test(each)))
    vi.stubEnv(key, undefined);
  for (const [key, value] of Object.entries(env)) vi.stubEnv(key, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const [folder, home, tool] = [scratch(files), scratch(), await locateTool(name)];
  const lines = [];
  const run = (
    command,
    choices = {},
    { signal = new AbortController().signal, onLine = (line) => lines.push(line) } = {},
  ) =>
    runTerraform({
      tool,
      folder,
      home,
      signal,
      onLine,
      request: { command, root: '.', workspace: '', varFiles: [], ...choices },
    });
  return { folder, lines, run };
}

describe.skipIf(lacks(suite, 'terraform')).each(['terraform', 'tofu'])(`${suite}: %s`, (tool) => {
  it("validates with no backend, and leaves the user's .terraform and lock file alone", async () => {
    const own = {
      'backend.tf': 'terraform {\n  backend "azurerm" {}\n}\n',
      '.terraform.lock.hcl': '# mine\n',
      '.terraform/environment': 'prod',
    };
    const { folder, run, lines } = await runnerOn(tool, {
      ...Object.fromEntries(filesOf(project([schedule()]))),
      ...own,
    });
    const before = readFiles(folder);
    expect(await run('validate')).toEqual({ outcome: 'succeeded', diagnostics: [], changes: null });
    expect(lines[0]).toBe(`$ ${tool} init -backend=false -input=false -no-color`);
    expect(readFiles(folder)).toEqual(before);
  });

  it('places a diagnostic in its file and line, also in a module above the root', async () => {
    const { run } = await runnerOn(tool, {
      'envs/prod/main.tf': 'module "m" {\n  source = "../../modules/m"\n}\n',
      'modules/m/main.tf': '\noutput "x" {\n  value = var.missing\n}\n',
      'broken/main.tf': '\nlocals {\n  a = = 1\n}\n',
    });
    expect(await run('validate', { root: 'envs/prod' })).toMatchObject({
      outcome: 'failed',
      diagnostics: [
        {
          severity: 'error',
          file: 'modules/m/main.tf',
          line: 3,
          message: expect.stringContaining('undeclared input variable'),
        },
      ],
    });
    const { diagnostics } = await run('validate', { root: 'broken' });
    expect(diagnostics).toContainEqual({
      severity: 'error',
      file: 'broken/main.tf',
      line: 3,
      message: expect.stringMatching(/^Invalid expression: Expected/),
    });
  });

  it('checks formatting without writing, and formats when asked', async () => {
    const { folder, run } = await runnerOn(tool, { 'a/main.tf': 'locals {\na=1\n}\n' });
    expect(await run('fmt-check', { root: 'a' })).toMatchObject({
      outcome: 'failed',
      diagnostics: [{ file: 'a/main.tf' }],
    });
    await run('fmt', { root: 'a' });
    expect(readFiles(folder)).toEqual({ 'a/main.tf': 'locals {\n  a = 1\n}\n' });
  });

  it('plans in a workspace with variable files, sums up, and applies nothing', async () => {
    const { folder, run, lines } = await runnerOn(tool, {
      'root/main.tf':
        'variable "n" {}\nresource "terraform_data" "x" {\n  count = terraform.workspace == "blue" ? var.n : 0\n}\n',
      'vars/my prod.tfvars': 'n = 3\n',
    });
    mkdirSync(join(folder, 'root/terraform.tfstate.d/blue'), { recursive: true });
    const result = await run('plan', { root: 'root', workspace: 'blue', varFiles: ['vars/my prod.tfvars'] });
    expect(result).toEqual({
      outcome: 'succeeded',
      diagnostics: [],
      changes: { add: 3, change: 0, destroy: 0 },
    });
    expect(lines[0]).toBe(
      `$ TF_WORKSPACE=blue ${tool} plan -input=false -json '-var-file=../vars/my prod.tfvars'`,
    );
    expect(existsSync(join(folder, 'root/terraform.tfstate.d/blue/terraform.tfstate'))).toBe(false);
  });
});

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('streams output, and stops when cancelled', async () => {
    const { run } = await runnerOn('terraform', {
      'main.tf': 'resource "terraform_data" "x" {\n  count = 50000\n}\n',
    });
    const controller = new AbortController();
    const lines = [];
    const onLine = (line) => lines.push(line) === 2 && controller.abort();
    expect(await run('plan', {}, { signal: controller.signal, onLine })).toMatchObject({
      outcome: 'cancelled',
    });
    expect(lines.join('\n')).not.toContain('50000 to add');
  });

  it.each([{ root: '..' }, { root: 'link' }, { varFiles: ['../x.tfvars'] }, { varFiles: ['link/x.tfvars'] }])(
    'refuses %j, which leaves the folder',
    async (choices) => {
      const { folder, run, lines } = await runnerOn('terraform', {});
      symlinkSync(scratch(), join(folder, 'link'));
      await expect(run('plan', choices)).rejects.toThrow('leads outside');
      expect(lines).toEqual([]);
    },
  );
});
