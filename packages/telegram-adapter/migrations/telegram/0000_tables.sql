CREATE TABLE `inbox` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`update_id` integer NOT NULL,
	`body` text,
	`received_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `inbox_update_id_unique` ON `inbox` (`update_id`);--> statement-breakpoint
CREATE TABLE `memory` (
	`slot` text NOT NULL,
	`chat_id` integer NOT NULL,
	`thread_id` integer NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`slot`, `chat_id`, `thread_id`, `key`)
);
--> statement-breakpoint
CREATE TABLE `prompts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`chat_id` integer NOT NULL,
	`thread_id` integer NOT NULL,
	`message_id` integer NOT NULL,
	`key` text NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	`literal` integer NOT NULL,
	`attachments` text NOT NULL,
	`pieces` text NOT NULL,
	`written_at` integer NOT NULL,
	`late` integer NOT NULL,
	`state` text NOT NULL,
	`confirmed` integer NOT NULL,
	`attempt` integer NOT NULL,
	`action_id` text,
	`notice_id` integer,
	`problem` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `prompts_message` ON `prompts` (`chat_id`,`message_id`,`key`);--> statement-breakpoint
CREATE INDEX `prompts_queue` ON `prompts` (`chat_id`,`thread_id`,`state`);--> statement-breakpoint
CREATE INDEX `prompts_action` ON `prompts` (`action_id`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`token` text PRIMARY KEY NOT NULL,
	`chat_id` integer NOT NULL,
	`thread_id` integer NOT NULL,
	`session_id` text,
	`kind` text NOT NULL,
	`payload` text NOT NULL,
	`made_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `topics` (
	`chat_id` integer NOT NULL,
	`thread_id` integer NOT NULL,
	`session_id` text,
	`title` text,
	`settings` text NOT NULL,
	`cursor` text,
	`sent_parts` integer NOT NULL,
	`blocked` text,
	PRIMARY KEY(`chat_id`, `thread_id`)
);
