/* The faces of dice and the cards of decks: numbers from 0, and these. */
#pragma once

#include "solver/solver.h"

enum { FACE_ACE = -1, FACE_BUST = -2 };
