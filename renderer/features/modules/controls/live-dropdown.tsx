import { useState, type ReactElement } from 'react';
import { noChange, type Operation } from '../../../../shared/modules/tree/editor';
import { Dropdown, type Choice } from '../../../components/choices';
import { retype } from '../../../store/edit/modules';
import { telling } from '../../../store/ui';
import { isTypingIn } from '../../../store/workspace/change';
import { useWorkingCopy } from '../../../store/workspace/working-copy';

interface Props<T> {
  readonly label: string;
  readonly choices: readonly Choice<T>[];
  readonly value: T | undefined;
  readonly write: (value: T) => Operation;
  readonly onPick?: (value: T) => void;
}

/** Arrow keys pass through the choices in between. Each starts again from the files before the first, so none loses anything. */
export function LiveDropdown<T extends string | number>(props: Props<T>): ReactElement {
  const [field] = useState({});
  const [first, setFirst] = useState(props);
  const isChoosing = useWorkingCopy((copy) => isTypingIn(copy, field));
  const start = isChoosing ? first : props;
  const pick = (value: T): void => {
    setFirst(start);
    props.onPick?.(value);
    telling(() => retype(field, () => (value === start.value ? noChange : start.write(value))));
  };
  return <Dropdown label={props.label} choices={start.choices} value={props.value} onChange={pick} />;
}
