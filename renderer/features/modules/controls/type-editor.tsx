import type { ReactElement } from 'react';
import {
  checkedType,
  shapeOf,
  typeKinds,
  withAttribute,
  withElement,
  withKind,
  withNewAttribute,
  type ShapeAttribute,
} from '../../../../shared/modules/design/type-code';
import { eachItem } from '../../../../shared/modules/design/validation';
import type { Operation } from '../../../../shared/modules/tree/editor';
import { choicesOf } from '../../../components/choices';
import { change } from '../../../store/edit/modules';
import { AddButton, RemoveButton, Tick } from './buttons';
import { LiveDropdown } from './live-dropdown';
import { LiveInput } from './live-input';
import { ValueEditor } from './value-editor';

interface Props {
  readonly label: string;
  readonly code: string;
  readonly write: (code: string) => Operation;
}

interface RenamingProps extends Props {
  /** Renames the attribute at a path below this type. */
  readonly rename: (path: readonly string[], to: string) => Operation;
}

const kinds = choicesOf(typeKinds);

/** "list of map of string" on one line. The attributes of an object go below it. */
function Kinds({ label, code, write }: Props): ReactElement {
  const shape = shapeOf(code);
  if (shape.kind === 'code')
    return <LiveInput isCode label={label} value={code} write={(text) => write(checkedType(text))} />;
  return (
    <>
      <LiveDropdown
        label={label}
        choices={kinds}
        value={shape.kind}
        write={(kind) => write(withKind(code, kind))}
      />
      {'element' in shape && (
        <>
          <span className="muted">of</span>
          <Kinds
            label={`${label} of`}
            code={shape.element}
            write={(element) => write(withElement(code, element))}
          />
        </>
      )}
    </>
  );
}

interface RowProps extends Pick<RenamingProps, 'label' | 'rename'> {
  readonly attribute: ShapeAttribute;
  readonly write: (changes: Partial<Omit<ShapeAttribute, 'name'>> | null) => Operation;
}

function AttributeRow({ label, attribute, write, rename }: RowProps): ReactElement {
  const type = {
    label: `${label} type`,
    code: attribute.type,
    write: (code: string) => write({ type: code }),
  };
  return (
    <div className="stack tight">
      <div className="type-attribute">
        <LiveInput
          isCode
          label={`${label} name`}
          value={attribute.name}
          write={(name) => rename([attribute.name], name)}
        />
        <div className="row wrap">
          <Kinds {...type} />
          <Tick
            label="optional"
            fullLabel={`${label} is optional`}
            checked={attribute.isOptional}
            write={(isOptional) => write({ isOptional })}
          />
        </div>
        <RemoveButton what={label} remove={() => write(null)} />
      </div>
      <AttributeRows {...type} label={label} rename={(path, to) => rename([attribute.name, ...path], to)} />
      {attribute.isOptional && (
        <div className="part under-attribute">
          <span className="part-name muted">default</span>
          <ValueEditor
            label={`${label} default`}
            type={attribute.type}
            code={attribute.default}
            placeholder="null"
            write={(code) => write({ default: code })}
          />
        </div>
      )}
    </div>
  );
}

function AttributeRows({ label, code, write, rename }: RenamingProps): ReactElement | null {
  const shape = shapeOf(code);
  if ('element' in shape)
    return (
      <AttributeRows
        label={label}
        rename={(path, to) => rename([eachItem, ...path], to)}
        code={shape.element}
        write={(element) => write(withElement(code, element))}
      />
    );
  if (shape.kind !== 'object') return null;
  return (
    <div className="nested">
      {shape.attributes.map((attribute, index) => (
        <AttributeRow
          key={`${index} of ${shape.attributes.length}`}
          label={`${label} attribute ${index + 1}`}
          attribute={attribute}
          rename={rename}
          write={(changes) => write(withAttribute(code, index, changes))}
        />
      ))}
      <AddButton
        label={`Add attribute to ${label}`}
        onClick={() => change(() => write(withNewAttribute(code)))}
      >
        Add attribute
      </AddButton>
    </div>
  );
}

export function TypeEditor(props: RenamingProps): ReactElement {
  return (
    <>
      <div className="row wrap">
        <Kinds {...props} />
      </div>
      <AttributeRows {...props} />
    </>
  );
}
