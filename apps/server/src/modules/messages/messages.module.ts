import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { NotificationsModule } from '../notifications/notifications.module';
import { MessageRow } from './message.entity';
import { MessagesController } from './messages.controller';
import { messageMigrations } from './messages.migrations';
import { MessagesService } from './messages.service';

@Module({
  imports: [NotificationsModule],
  controllers: [MessagesController],
  providers: [MessagesService],
  exports: [MessagesService],
})
export class MessagesModule {}

export const messages: ServerModule = {
  module: MessagesModule,
  entities: [MessageRow],
  migrations: messageMigrations,
};
