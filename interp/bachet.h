/* What a front end sees of Bachet. */
#ifndef BACHET_H
#define BACHET_H

typedef enum BachetStatus { BACHET_WORKS, BACHET_FAILS, BACHET_ERROR, BACHET_UNDECIDED } BachetStatus;

#endif
