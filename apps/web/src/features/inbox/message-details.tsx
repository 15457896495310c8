import { messageFacts } from '@parapet/api-client';
import { mailtoLink, messageTopic, type Message } from '@parapet/core';
import { Reply } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { Card, Muted } from '../../ui/layout';
import styles from './message-details.module.css';

export function MessageDetails({ message }: { message: Message }): ReactElement {
  const topic = messageTopic(message);
  return (
    <>
      <article className={styles.message}>
        <h3>{topic}</h3>
        <p dir="auto">{message.message}</p>
        <LinkButton variant="primary" icon={Reply} to={mailtoLink(message.email, `Re: ${topic}`)}>
          Reply by e-mail
        </LinkButton>
      </article>
      <Card padded>
        <Facts facts={messageFacts(message)} />
        <Muted>Anyone can type any name and e-mail address. Neither has been checked.</Muted>
      </Card>
    </>
  );
}
