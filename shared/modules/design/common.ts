import { joinPath } from '../../support/paths';
import { replaceCode } from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { attributes, block, call, ref } from '../../syntax/hcl/nodes';
import { printValue } from '../../syntax/hcl/print';
import { blocksOf } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import type { Operation } from '../tree/editor';
import { named } from '../tree/module';
import { fileNames, marksOf, type CommonVariableName } from '../tree/principles';
import { appendToFile, setIn } from './blocks';
import { editedFragment, fragmentOf, printBlocks, type CodeFragment } from './code';
import { validationBlock } from './validation';
import { addVariable, type NewVariable } from './variables';

export const commonVariables: Readonly<Record<CommonVariableName, Omit<NewVariable, 'name'>>> = {
  subscription_id: {
    description: 'ID of the subscription.',
    type: 'string',
    validations: [validationBlock('subscription_id', { subject: [], test: { kind: 'guid' } })],
  },
  resource_group_object: {
    description: 'The resource group that holds the resources.',
    type: 'object({ id = string, name = string, location = string })',
  },
  tags: {
    description: 'Tags for the resources. Each module adds a tag with its own name.',
    type: 'map(string)',
    default: '{}',
  },
};

export function ensureCommonVariable(folder: string, name: CommonVariableName): Operation {
  return (editor) => {
    if (!named(editor.module(folder).variables, name))
      addVariable(folder, { name, ...commonVariables[name] })(editor);
  };
}

/** Adds `var.tags` and `local.tags` where they are missing. A local that is there is left as it is. */
export function ensureTagsLocal(folder: string): Operation {
  return (editor) => {
    const { name, locals } = editor.module(folder);
    if (named(locals, 'tags')) return;
    ensureCommonVariable(folder, 'tags')(editor);
    const tags = call('merge', marksOf(name), ref('var.tags'));
    const file = editor.file(joinPath(folder, fileNames.locals));
    const [existing] = blocksOf(file, 'locals');
    if (existing) setIn({ file, block: existing }, 'tags', printValue(tags))(editor);
    else
      appendToFile(editor, folder, fileNames.locals, printBlocks(block('locals', [], attributes({ tags }))));
  };
}

function ownTagsIn(fragment: CodeFragment | undefined): Expression | undefined {
  const merge = fragment?.expression;
  return merge?.kind === 'call' && merge.name === 'merge'
    ? merge.args.find(({ kind }) => kind === 'object')
    : undefined;
}

/** In the code of the tags local, the object that the module itself merges in. */
export function ownTagsOf(code: string): string | undefined {
  const fragment = fragmentOf(code);
  const own = ownTagsIn(fragment);
  return fragment && own && liftedCode(fragment.file, own);
}

export function withOwnTags(code: string, tags: string): string {
  const fragment = fragmentOf(code);
  const own = ownTagsIn(fragment);
  return fragment && own ? editedFragment(fragment, replaceCode(fragment.file, own, tags)) : code;
}
