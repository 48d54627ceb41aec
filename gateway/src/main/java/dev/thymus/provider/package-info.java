/** Reaches the services that run models: routes by name, holds their keys and counts tokens. */
@NullMarked
package dev.thymus.provider;

import org.jspecify.annotations.NullMarked;
