import { Combobox, Option } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { unique } from '../../../../shared/support/collections';
import { quoted } from '../../../../shared/support/words';
import { formatOffset } from '../../../../shared/time/format';
import { offsetAt } from '../../../../shared/time/zone';
import { findZone, zoneChoice, zoneNamed, type ZoneChoice } from '../../../../shared/time/zone-names';
import { searchZones, zoneMeant } from '../../../../shared/time/zone-search';
import { NotTaken } from '../../../components/parsed-input';
import { useUi } from '../../../store/ui';
import { viewerZone } from '../../../store/workspace/derived';

const mostShown = 60;

interface Search {
  readonly text: string;
  /** The zone as it was written when the typing began. */
  readonly before: string;
  /** The zone that the text has left it at. */
  readonly gave: string;
  /** The arrow keys have moved the highlight, so Enter means that row and not the first. */
  readonly isSteered: boolean;
}

function choicesFor(query: string, current: string | undefined): ZoneChoice[] {
  if (query.trim()) return searchZones(query).slice(0, mostShown);
  return unique([current ?? viewerZone.name, viewerZone.name, 'UTC']).map(zoneChoice);
}

export function ZonePicker({
  value,
  onChange,
}: {
  readonly value: string;
  readonly onChange: (name: string) => void;
}): ReactElement {
  const now = useUi((state) => state.now);
  const [search, setSearch] = useState<Search | null>(null);
  const [isOpen, setOpen] = useState(false);
  // An undo or a fix has changed the zone since.
  if (search && search.gave !== value) setSearch(null);
  const isUnresolved = Boolean(search?.text.trim()) && zoneMeant(search?.text ?? '') === undefined;
  const current = findZone(value)?.name;
  const choices = choicesFor(search?.text ?? '', current);

  const choose = (name: string): void => {
    if (name !== current) onChange(name);
    setSearch(null);
  };
  // Text that can mean only one zone counts as chosen, so that a save never misses it.
  const type = (text: string): void => {
    const before = search?.before ?? value;
    const meant = zoneMeant(text);
    const next = (meant && findZone(meant)?.name) ?? before;
    setSearch({ text, before, gave: next, isSteered: false });
    setOpen(true);
    if (next !== value) onChange(next);
  };

  return (
    <>
      <Combobox
        aria-label="Time zone"
        placeholder="A city, or the name of a time zone"
        freeform
        open={isOpen}
        onOpenChange={(_, { open }) => setOpen(open)}
        positioning={{ autoSize: 'width' }}
        listbox={{ className: 'zone-list' }}
        value={search?.text ?? value}
        selectedOptions={current ? [current] : []}
        onFocus={(event) => event.target.select()}
        onChange={(event) => type(event.target.value)}
        aria-invalid={isUnresolved && !isOpen}
        onBlur={() => {
          setOpen(false);
          if (!isUnresolved) setSearch(null);
        }}
        onKeyDown={({ key }) => {
          if (search && /^(Arrow|Page)(Up|Down)$/.test(key)) setSearch({ ...search, isSteered: true });
          if (key === 'Enter' && search && !search.isSteered && choices[0]) choose(choices[0].name);
        }}
        onOptionSelect={(event, { optionValue }) => {
          const key = 'key' in event ? event.key : null;
          // The control also takes Tab and Enter on a highlight that the user did not move for a choice.
          const isMeant = key === null || (search ? search.isSteered && key !== ' ' : key === 'Enter');
          if (optionValue && isMeant) choose(optionValue);
        }}
      >
        {choices.map(({ name, windows }) => (
          // With no text of its own, a row is not highlighted merely for beginning with the typed letters.
          <Option key={name} value={name} text="">
            <span className="zone-option">
              {name}
              <span className="muted small">
                UTC{formatOffset(offsetAt(zoneNamed(name), now))} · {windows}
              </span>
            </span>
          </Option>
        ))}
        {(choices.length === 0 || !search?.text) && (
          <Option disabled text="">
            {search?.text
              ? 'No time zone matches. Try the capital city, or the name that the portal shows.'
              : 'Type to search all zones.'}
          </Option>
        )}
      </Combobox>
      {search && isUnresolved && !isOpen && (
        <NotTaken>
          {`${quoted(search.text)} ${choices.length > 0 ? 'does not name one zone. Choose one from the list' : 'matches no zone'}.${value && ` It stays ${value}.`}`}
        </NotTaken>
      )}
    </>
  );
}
