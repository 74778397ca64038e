import { Button } from '@fluentui/react-components';
import { useRef, type ReactElement } from 'react';
import { attempt } from '../../../store/ui';

interface Props {
  readonly label: string;
  /** File endings, or a whole folder. */
  readonly accept: string;
  readonly onPick: (files: readonly File[]) => Promise<void>;
}

/** The browser's own dialog reads what the user picks, so the host never has to leave the open folder. */
export function FileButton({ label, accept, onPick }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const choose = (): void => {
    if (!input.current) return;
    input.current.webkitdirectory = accept === 'folder';
    input.current.value = '';
    input.current.click();
  };
  return (
    <>
      <Button size="small" className="add-button" onClick={choose}>
        {label}
      </Button>
      <input
        ref={input}
        hidden
        type="file"
        accept={accept === 'folder' ? undefined : accept}
        onChange={({ target }) => attempt(onPick([...(target.files ?? [])]))}
      />
    </>
  );
}
