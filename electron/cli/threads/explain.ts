import '../compiled.ts';

void import('../../capture/explain.ts');
