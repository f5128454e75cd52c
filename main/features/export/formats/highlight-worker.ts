import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { highlight } from '../../../../contract/highlight.ts';
import { channelOf } from '../../../../contract/thread-channel.ts';

createBirpc({ highlight }, channelOf(parentPort));
