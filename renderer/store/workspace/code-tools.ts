// What reads and edits code is a fifth of the page's script, and a project without code starts sooner without it.
// Whatever puts the first file among the modules waits for `loadCodeTools`.

async function importTools() {
  const [{ design }, { load, loadInSteps }, { edit, editOne }, { whyNotEditable }, { withContextMasked }] =
    await Promise.all([
      import('../../../shared/workspace/edit/design'),
      import('../../../shared/workspace/load'),
      import('../../../shared/workspace/edit/edit'),
      import('../../../shared/code/write/editable'),
      import('../../../shared/code/mask/mask'),
    ]);
  return { design, load, loadInSteps, edit, editOne, whyNotEditable, withContextMasked };
}

type CodeTools = Awaited<ReturnType<typeof importTools>>;

let tools: CodeTools | undefined;

export async function loadCodeTools(): Promise<void> {
  tools ??= await importTools();
}

export function codeTools(): CodeTools {
  if (!tools) throw new Error('Code was used before its tools were loaded.');
  return tools;
}
