import './compiled.ts';

void import('./program.ts');
