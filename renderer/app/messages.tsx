import { MessageBar, MessageBarActions, MessageBarBody } from '@fluentui/react-components';
import { Dismiss16Regular } from '@fluentui/react-icons';
import { useEffect, type ReactElement } from 'react';
import { IconButton } from '../components/icon-button';
import { useUi } from '../store/ui';

/** Long enough to read it. */
const shownMs = (text: string): number => Math.max(6000, 60 * text.length);
const dismiss = (): void => useUi.setState({ message: null });

/** The latest message. An error or a warning has no time limit. */
export function Messages(): ReactElement {
  const message = useUi((state) => state.message);
  useEffect(() => {
    const timer =
      message?.intent === 'success' || message?.intent === 'info'
        ? setTimeout(dismiss, shownMs(message.text))
        : undefined;
    return () => clearTimeout(timer);
  }, [message]);

  return (
    <div className="messages" role="status">
      {message && (
        <MessageBar intent={message.intent} layout="singleline">
          <MessageBarBody className="wrapping">{message.text}</MessageBarBody>
          <MessageBarActions
            containerAction={<IconButton label="Dismiss" icon={<Dismiss16Regular />} onClick={dismiss} />}
          />
        </MessageBar>
      )}
    </div>
  );
}
