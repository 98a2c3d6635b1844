CREATE TABLE `actions` (
	`id` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL,
	`receipt` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`action_id` text PRIMARY KEY NOT NULL,
	`session_id` text NOT NULL,
	`digest` text NOT NULL,
	`sent_at_ms` integer NOT NULL,
	`expires_at_ms` integer NOT NULL,
	`record` text
);
--> statement-breakpoint
CREATE INDEX `deliveries_by_text` ON `deliveries` (`session_id`,`digest`);--> statement-breakpoint
CREATE TABLE `journal` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`session_id` text NOT NULL,
	`at_ms` integer NOT NULL,
	`type` text NOT NULL,
	`entry` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `journal_by_session` ON `journal` (`session_id`,`seq`);--> statement-breakpoint
CREATE TABLE `launches` (
	`id` text PRIMARY KEY NOT NULL,
	`session_id` text NOT NULL,
	`plan` text NOT NULL,
	`done` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`target` text,
	`gone` integer NOT NULL,
	`memory` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_target_unique` ON `sessions` (`target`);