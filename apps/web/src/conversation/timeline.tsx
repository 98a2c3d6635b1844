import type { Message } from "@ccgram/protocol";
import { Component, type JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { MessageView } from "./message.js";

const BLOCK_SIZE = 25;

interface BlockProps {
  messages: Message[];
}

/** Is drawn again only when one of its messages changes, and is laid out only near the screen. */
class Block extends Component<BlockProps> {
  override shouldComponentUpdate({ messages }: BlockProps): boolean {
    const shown = this.props.messages;
    return messages.length !== shown.length || messages.some((message, index) => message !== shown[index]);
  }

  override render(): JSX.Element {
    return (
      <div class="block">
        {this.props.messages.map((message) => (
          <MessageView key={message.id} message={message} />
        ))}
      </div>
    );
  }
}

export function Timeline({ messages }: { messages: readonly Message[] }): JSX.Element {
  // Blocks are counted from the first message that was shown, so that older and newer ones shift none.
  const originId = useRef<string | undefined>(undefined);
  return useMemo(() => {
    const origin = Math.max(
      0,
      messages.findIndex(({ id }) => id === originId.current),
    );
    originId.current = messages[origin]?.id;
    const blocks = new Map<number, Message[]>();
    messages.forEach((message, index) => {
      const key = Math.floor((index - origin) / BLOCK_SIZE);
      if (!blocks.get(key)?.push(message)) blocks.set(key, [message]);
    });
    return (
      <>
        {Array.from(blocks, ([key, block]) => (
          <Block key={key} messages={block} />
        ))}
      </>
    );
  }, [messages]);
}
