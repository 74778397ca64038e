import { Link16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { canBind } from '../../../../shared/modules/design/arguments';
import { addTo, codeIn, removeFrom, setIn } from '../../../../shared/modules/design/blocks';
import { namesOf, printBlocks, requireName } from '../../../../shared/modules/design/code';
import type { SchemaField } from '../../../../shared/modules/design/provider-schema';
import { timeoutsFromVariables } from '../../../../shared/modules/design/timeouts';
import { named, type Module, type Placed } from '../../../../shared/modules/tree/module';
import { block as blockNode } from '../../../../shared/syntax/hcl/nodes';
import { attributesOf, blocksOf } from '../../../../shared/syntax/hcl/query';
import type { Block } from '../../../../shared/syntax/hcl/syntax';
import { FormDialog, TextRow } from '../../../components/form-dialog';
import { IconButton } from '../../../components/icon-button';
import { commit } from '../../../store/edit/modules';
import { AddButton, RemoveButton } from '../controls/buttons';
import { CodeInput } from '../controls/live-input';
import { referencesIn } from '../references';
import { BindDialog } from './bind-dialog';

interface Props {
  readonly module: Module;
  readonly holder: Placed;
  /** The way to a nested block, such as "os_disk.". Empty for the resource itself. */
  readonly label: string;
  /** What the provider's schema allows here, if that has been read. */
  readonly fields: readonly SchemaField[] | undefined;
}

function NewItemDialog({
  holder,
  fields = [],
  kind,
  onClose,
}: Props & { readonly kind: 'argument' | 'block'; readonly onClose: () => void }): ReactElement {
  const [typed, setTyped] = useState('');
  const taken = namesOf(attributesOf(holder.block));
  const offered = namesOf(fields.filter(({ type }) => (type === null) === (kind === 'block'))).filter(
    (name) => !taken.includes(name),
  );
  const add = (): void => {
    const name = typed.trim();
    requireName(name, taken);
    const leads = name === 'for_each' || name === 'count';
    commit(
      kind === 'block'
        ? addTo(holder, printBlocks(blockNode(name, [])))
        : setIn(holder, name, 'null', leads ? taken : []),
    );
  };
  return (
    <FormDialog title={`New ${kind}`} action="Add" onClose={onClose} submit={add}>
      <TextRow label="Name" value={typed} onChange={setTyped} suggestions={offered} />
    </FormDialog>
  );
}

/** The arguments and nested blocks of a resource, each as its code. */
export function BlockForm(props: Props): ReactElement {
  const { module, holder, label, fields } = props;
  const [binding, setBinding] = useState<string | null>(null);
  const [adding, setAdding] = useState<'argument' | 'block' | null>(null);
  const references = referencesIn(module);
  // The resource's form has rows of its own for these.
  const hasOwnRow = (block: Block): boolean =>
    block.type === 'lifecycle'
      ? block.items.every((item) => item.kind === 'attribute' && item.name === 'ignore_changes')
      : block.type === 'timeouts' && block.items.length === timeoutsFromVariables(module, holder).length;
  const nested = blocksOf(holder.block).filter(
    (block) => holder.block.type !== 'resource' || block.items.length === 0 || !hasOwnRow(block),
  );
  return (
    <div className="stack tight">
      {attributesOf(holder.block).map((attribute) => (
        <div key={attribute.name} className="part">
          <code className="part-name">{attribute.name}</code>
          <div className="value-editor">
            <CodeInput
              label={label + attribute.name}
              isRequired
              code={codeIn(holder, attribute.name)}
              suggestions={references}
              write={(code) => setIn(holder, attribute.name, code)}
            />
            <div className="value-actions">
              {canBind(holder, attribute.name) && (
                <IconButton
                  label={`Set ${label}${attribute.name} from a new variable`}
                  size="small"
                  icon={<Link16Regular />}
                  onClick={() => setBinding(attribute.name)}
                />
              )}
              <RemoveButton what={label + attribute.name} remove={() => removeFrom(holder.file, attribute)} />
            </div>
          </div>
        </div>
      ))}
      {nested.map((block, index) => {
        const name = block.labels[0]?.value ?? block.type;
        const isContent = holder.block.type === 'dynamic';
        const inner = (
          <BlockForm
            module={module}
            holder={{ file: holder.file, block }}
            label={isContent ? `${label}content.` : `${label}${name}.`}
            fields={isContent ? fields : named(fields ?? [], name)?.fields}
          />
        );
        return isContent ? (
          <div key={index}>{inner}</div>
        ) : (
          <div key={`${name} ${index}`} className="stack tight">
            <div className="row">
              <code className="spacer block-name">{block.type === 'dynamic' ? `dynamic ${name}` : name}</code>
              <RemoveButton what={`block ${label}${name}`} remove={() => removeFrom(holder.file, block)} />
            </div>
            <div className="nested">{inner}</div>
          </div>
        );
      })}
      {holder.block.type !== 'dynamic' && (
        <div className="row">
          <AddButton label={`Add argument ${label}`.trim()} onClick={() => setAdding('argument')}>
            Argument
          </AddButton>
          <AddButton label={`Add block ${label}`.trim()} onClick={() => setAdding('block')}>
            Block
          </AddButton>
        </div>
      )}
      {adding && <NewItemDialog {...props} kind={adding} onClose={() => setAdding(null)} />}
      {binding && (
        <BindDialog
          module={module}
          holder={holder}
          argument={binding}
          field={named(fields ?? [], binding)}
          onClose={() => setBinding(null)}
        />
      )}
    </div>
  );
}
