import '../compiled.ts';

void import('../../web/worker.ts');
