/* The faces of dice and the cards of decks: numbers from 0, and these. */
#pragma once

enum { MAX_FACE = 10000, FACE_ACE = -1, FACE_BUST = -2 };
