import { ToggleButton } from '@fluentui/react-components';
import { Code16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { namesOf, unusedName } from '../../../../shared/modules/design/code';
import { shapeOf, type TypeShape, type ShapeAttribute } from '../../../../shared/modules/design/type-code';
import {
  blankOf,
  membersOf,
  shownTextOf,
  withEntry,
  withKey,
  withMember,
  withNewMember,
  withText,
  type ValueMember,
} from '../../../../shared/modules/design/value-code';
import { choicesOf, Dropdown } from '../../../components/choices';
import { change } from '../../../store/edit/modules';
import { AddButton, RemoveButton } from './buttons';
import { CodeInput, LiveInput, type WriteCode } from './live-input';

interface Props {
  readonly label: string;
  readonly type: string | undefined;
  readonly code: string | undefined;
  readonly write: WriteCode;
  /** What holds when there is no value. */
  readonly placeholder?: string | undefined;
  readonly suggestions?: readonly string[] | undefined;
}

type PartsProps = Pick<Props, 'label' | 'write'> & {
  readonly code: string;
  readonly members: readonly ValueMember[];
};

function Attributes({
  label,
  code,
  members,
  write,
  attributes,
}: PartsProps & { readonly attributes: readonly ShapeAttribute[] }): ReactElement {
  const strangers = members.flatMap(({ key }) =>
    key === null || namesOf(attributes).includes(key) ? [] : { name: key, type: 'any', isOptional: true },
  );
  const rows: readonly ShapeAttribute[] = [...attributes, ...strangers];
  return (
    <div className="nested">
      {rows.map((attribute) => (
        <div key={attribute.name} className="part">
          <code className="part-name">{attribute.name}</code>
          <ValueEditor
            label={`${label}.${attribute.name}`}
            type={attribute.type}
            code={members.findLast(({ key }) => key === attribute.name)?.code}
            placeholder={attribute.isOptional ? (attribute.default ?? 'Optional') : 'Required'}
            write={(value) => write(withEntry(code, attribute.name, value))}
          />
          {!attributes.includes(attribute) && (
            <span className="field-warning">The type has no such attribute, so Terraform drops it.</span>
          )}
        </div>
      ))}
    </div>
  );
}

function Items({
  label,
  code,
  members,
  write,
  element,
  isMap,
}: PartsProps & { readonly element: string; readonly isMap: boolean }): ReactElement {
  const key = isMap
    ? unusedName(
        'key',
        members.map((member) => member.key ?? ''),
      )
    : null;
  return (
    <div className="nested">
      {members.map((member, index) => (
        // The count is in the key, so that no row takes over the state of one that was removed.
        <div key={`${index} of ${members.length}`} className={isMap ? 'part' : 'stack'}>
          {isMap && (
            <LiveInput
              label={`${label} key ${index + 1}`}
              value={member.key ?? ''}
              write={(text) => write(withKey(code, index, text))}
            />
          )}
          <ValueEditor
            label={`${label} ${index + 1}`}
            type={element}
            code={member.code}
            write={(value) => write(withMember(code, index, value))}
            isItem
          />
        </div>
      ))}
      <div className="row">
        <AddButton
          label={`Add to ${label}`}
          onClick={() => change(() => write(withNewMember(code, { key, code: blankOf(element) })))}
        >
          {isMap ? 'Add entry' : 'Add item'}
        </AddButton>
        {members.length === 0 && <span className="hint">Empty</span>}
      </div>
    </div>
  );
}

/** The control that suits the type. Undefined if the code is more than that control can show. */
function formFor(
  shape: TypeShape,
  { label, code, write, type, placeholder }: Props,
): ReactElement | undefined {
  if (shape.kind === 'string') {
    const text = shownTextOf(code);
    if (code !== undefined && text === undefined) return undefined;
    return (
      <LiveInput
        label={label}
        value={text ?? ''}
        placeholder={code === undefined ? placeholder : 'Empty text'}
        write={(typed) => write(withText(code, typed))}
      />
    );
  }
  if (shape.kind === 'bool') {
    const choices = choicesOf(['', 'true', 'false'], (value) => value || (placeholder ?? 'Not set'));
    const isPlain = choices.some(({ value }) => value === (code ?? ''));
    return isPlain ? (
      <Dropdown
        label={label}
        choices={choices}
        value={code ?? ''}
        onChange={(value) => change(() => write(value || undefined))}
      />
    ) : undefined;
  }
  if (shape.kind !== 'object' && !('element' in shape)) return undefined;
  if (code === undefined) {
    return (
      <div className="row">
        <AddButton label={`Set ${label}`} onClick={() => change(() => write(blankOf(type)))}>
          Set
        </AddButton>
        <span className="hint cut">{placeholder}</span>
      </div>
    );
  }
  const members = membersOf(code, shape.kind === 'list' || shape.kind === 'set' ? 'tuple' : 'object');
  if (!members) return undefined;
  const parts = { label, code, members, write };
  return shape.kind === 'object' ? (
    <Attributes {...parts} attributes={shape.attributes} />
  ) : (
    <Items {...parts} element={shape.element} isMap={shape.kind === 'map'} />
  );
}

/** A value of any type, as a form where it is written out, and as code where it is not. */
export function ValueEditor(props: Props & { readonly isItem?: boolean }): ReactElement {
  const { label, type, code, write, placeholder, suggestions, isItem } = props;
  const [wantsCode, setWantsCode] = useState(false);
  const shape = shapeOf(type);
  const form = formFor(shape, props);
  const isCode = wantsCode || !form;
  const isCompound = shape.kind === 'object' || 'element' in shape;
  return (
    <div className={`value-editor ${!isCode && isCompound && code !== undefined ? 'compound' : ''}`}>
      {isCode ? (
        // It stays code while it is being typed, even at a moment when the form could show it.
        <CodeInput
          {...{ label, code, write, placeholder, suggestions }}
          isRequired={isItem}
          onFocus={() => setWantsCode(true)}
        />
      ) : (
        form
      )}
      <div className="value-actions">
        {shape.kind !== 'any' && shape.kind !== 'number' && shape.kind !== 'code' && (
          <ToggleButton
            size="small"
            appearance="subtle"
            icon={<Code16Regular />}
            aria-label={`${label} as code`}
            title={form ? 'Edit as Terraform code' : 'This value can only be edited as Terraform code'}
            checked={isCode}
            disabled={!form}
            onClick={() => setWantsCode(!isCode)}
          />
        )}
        {code !== undefined && <RemoveButton what={label} remove={() => write(undefined)} />}
      </div>
    </div>
  );
}
