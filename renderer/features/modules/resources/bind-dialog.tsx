import type { ReactElement } from 'react';
import { bindArgument, variableFor } from '../../../../shared/modules/design/arguments';
import { namesOf, unusedName } from '../../../../shared/modules/design/code';
import type { SchemaField } from '../../../../shared/modules/design/provider-schema';
import { checkedType } from '../../../../shared/modules/design/type-code';
import { prefixed } from '../../../../shared/modules/design/variables';
import type { Module, Placed } from '../../../../shared/modules/tree/module';
import { toSnakeCase } from '../../../../shared/modules/tree/principles';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { commit } from '../../../store/edit/modules';

interface Props {
  readonly module: Module;
  readonly holder: Placed;
  readonly argument: string;
  readonly field: SchemaField | undefined;
  readonly onClose: () => void;
}

export function BindDialog({ module, holder, argument, field, onClose }: Props): ReactElement {
  const guess = variableFor(holder, argument);
  const oneLine = (code: string | undefined): string =>
    code?.replace(/([^\s{[(,])\n\s*(?=[^\s}\])])/g, '$1, ').replace(/\s*\n\s*/g, ' ') ?? '';
  const initial = {
    type: oneLine(field?.type ?? guess.type),
    fallback: field?.isRequired && guess.default === 'null' ? '' : oneLine(guess.default),
  };
  const [texts, bind] = useTexts({
    name: unusedName(prefixed(module, toSnakeCase(argument)), namesOf(module.variables)),
    description: field?.description ?? '',
    ...initial,
  });
  // What the user has not changed keeps its lines and comments.
  const fallback =
    texts.fallback === oneLine(guess.default) ? guess.default : texts.fallback.trim() || undefined;
  const add = (): void => {
    const type = checkedType(texts.type === initial.type ? (field?.type ?? guess.type) : texts.type);
    const variable = {
      name: texts.name.trim(),
      description: texts.description.trim(),
      type,
      default: fallback,
      sensitive: field?.isSensitive,
    };
    commit(bindArgument(module.folder, holder, argument, variable));
  };
  return (
    <FormDialog
      title={`Set ${argument} from a new variable`}
      action="Add variable"
      onClose={onClose}
      submit={add}
    >
      <TextRow
        label="Name"
        {...bind('name')}
        hint="To use an existing variable instead, cancel and type var. in the argument's field."
      />
      <TextRow label="Description" {...bind('description')} />
      <TextRow label="Type" {...bind('type')} />
      <TextRow
        label="Default"
        {...bind('fallback')}
        placeholder="No default, so it is required"
        hint="Write it as Terraform code. If the default is the current value, existing plans do not change."
      />
    </FormDialog>
  );
}
