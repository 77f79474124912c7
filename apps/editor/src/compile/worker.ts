import { serve } from '../workers/calls.js';
import { createCompileJobs } from './jobs.js';

serve(createCompileJobs());
