import { Dialog, DialogSurface, Input } from '@fluentui/react-components';
import { Search16Regular } from '@fluentui/react-icons';
import { useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { modulo } from '../../../shared/time/calendar';
import { useReturnedFocus } from '../../components/return-focus';
import { usePalette } from '../../store/views/palette';
import { useProgramme } from '../../store/workspace/programme';
import { actionsNow, matching, type Action } from './actions';
import '../../styles/palette.css';

const mostShown = 100;
const steps: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

export function Palette(): ReactElement {
  const { members } = useProgramme();
  const [actions] = useState(() => actionsNow(members));
  useReturnedFocus();
  const [query, setQuery] = useState('');
  const [position, setPosition] = useState(0);
  const id = useId();
  const matches = matching(actions, query);
  const shown = matches.slice(0, mostShown);

  const close = (chosen?: Action): void => {
    flushSync(() => usePalette.setState({ isOpen: false }));
    chosen?.run();
  };
  const steer = (event: KeyboardEvent): void => {
    const step = steps[event.key];
    if (step) setPosition(modulo(position + step, shown.length || 1));
    else if (event.key === 'Enter' && shown[position]) close(shown[position]);
    else return;
    event.preventDefault();
  };

  return (
    <Dialog open onOpenChange={() => close()}>
      <DialogSurface className="palette" aria-label="Command palette">
        <Input
          role="combobox"
          aria-label="Command"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={shown[position] && `${id}-${position}`}
          placeholder="Type an action, a schedule or a module"
          contentBefore={<Search16Regular />}
          value={query}
          onChange={(_, { value }) => {
            setQuery(value);
            setPosition(0);
          }}
          onKeyDown={steer}
        />
        <ul id={id} role="listbox" aria-label="Actions">
          {shown.map((action, index) => (
            <li
              key={index}
              id={`${id}-${index}`}
              ref={(row) => (index === position ? row?.scrollIntoView({ block: 'nearest' }) : undefined)}
              role="option"
              aria-selected={index === position}
              className="list-item"
              onClick={() => close(action)}
            >
              <span className="cut spacer">{action.label}</span>
              <span className="cut muted small">{action.hint}</span>
            </li>
          ))}
        </ul>
        <p className="hint" role="status">
          {matches.length === 0 && 'Nothing matches.'}
          {matches.length > mostShown && `${matches.length} actions match. Type more to narrow the list.`}
        </p>
      </DialogSurface>
    </Dialog>
  );
}
